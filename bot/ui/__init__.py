"""What every cog uses: cards, controls, shared pieces of text, the one sender and the one error handler."""
