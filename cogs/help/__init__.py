"""/help. Its pages are in pages.md."""
