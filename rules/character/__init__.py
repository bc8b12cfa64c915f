"""A character's sheet, and all that makes or changes one."""
