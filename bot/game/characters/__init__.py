"""Sheets and what goes on them: characters, foes, careers, XP and money."""
