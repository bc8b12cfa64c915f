"""The book's facts, read from the tables in `rules/data`: skills, talents, gear, careers and conditions."""
