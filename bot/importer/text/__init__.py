"""Finding labels, values and headings in text and in tables."""
