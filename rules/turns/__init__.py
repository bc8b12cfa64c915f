"""The book's fight, in turns: one attack, one turn, initiative, and a whole fight played by the bot."""
