"""What a user can change in a guide, and what follows from it."""
