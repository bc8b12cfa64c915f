"""What a table keeps between fights: its journal, its surviving foes and the GM's own tables."""
