"""What every cog uses: cards, controls, the one sender and the one error handler."""
