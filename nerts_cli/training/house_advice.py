"""How the best play changes with the rules, as `python -m tests.benchmarks house` measures it."""

from nerts_cli.engine.rules import STANDARD, Rules

_MOST = 2


def advice_for(rules: Rules) -> str:
    """Says how to play differently under `rules`: the measured changes that matter most."""
    scores = not rules.first_out
    changes = {
        "Only going out counts: never merging costs 21 wins in 100 rounds, and being a tenth "
        "faster gains 5.": rules.first_out,
        "Every stock card comes up, so be choosier: building every waste card that fits costs "
        "twice what it does in threes.": rules.flip == "1",
        "More piles bring more merges: with six, missing them costs half as much again as with "
        "four.": rules.work_piles > STANDARD.work_piles,
        "A short pile leaves more to the deal: with 7 cards, good habits gain a third of what they "
        "do with 13.": rules.nerts_size < STANDARD.nerts_size,
        "A long pile rewards good habits: with 18 cards, they gain nearly twice what they do with "
        "13.": rules.nerts_size > STANDARD.nerts_size,
        "With a penalty of 1 and no bonus, merging is worth under half as much as usual, and speed "
        "nearly as much as ever.": scores and rules.penalty < 2 and not rules.call_bonus,
        "A bonus of 10 for going out makes up for a penalty of 1: merging is worth as much as "
        "ever.": scores and rules.penalty < 2 and rules.call_bonus > 0,
        "You cannot split a pile, which was worth little. Merging is worth as much as "
        "ever.": rules.stacks == "whole",
        "Good play keeps a space for the Nerts card anyway, so `spaces nerts` changes "
        "nothing.": rules.spaces == "nerts",
        "Tables seldom jam, so the rule for being stuck changes nothing.": scores
        and rules.stuck != STANDARD.stuck,
    }
    usual = "As `nerts learn strategy` has it: merge to free your card, and be quick."
    return " ".join([words for words, applies in changes.items() if applies][:_MOST]) or usual
