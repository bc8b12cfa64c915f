"""Sheets and what goes on them: characters, foes, careers, XP, imports and exports."""
