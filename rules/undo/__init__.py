"""Taking a change back, and leaving what has happened since."""
