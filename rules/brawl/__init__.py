"""The one-roll fight: who rolls, the head start, the result and its ending."""
