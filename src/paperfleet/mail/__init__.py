"""Play by e-mail: letters out, replies in."""
