"""What the three import commands share: the box, the preview and Save."""
