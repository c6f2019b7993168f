"""What the player sees: Rich draws it, and prompt_toolkit makes it live."""
