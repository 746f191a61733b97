"""What the narrator's words mean for the procedure."""
