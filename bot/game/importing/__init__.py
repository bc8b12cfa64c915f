"""Bringing characters, foes and careers in from text and files, and exporting a character."""
