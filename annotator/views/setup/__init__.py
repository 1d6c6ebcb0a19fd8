"""Creating and running a study."""
