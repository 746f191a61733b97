"""What is done on a computer's screen, worked out from its pixels: clicks, menus, typing and scrolling."""
