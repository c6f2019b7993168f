from nerts_cli.cli.puzzle.modes import Plain


def mistakes(plain: Plain = False) -> None:
    """Your own clear mistakes, each coming back until you know it."""
    from nerts_cli.ui.puzzles.desk import sit_down
    from nerts_cli.ui.puzzles.mistakes import Mistakes

    sit_down(Mistakes, plain)
