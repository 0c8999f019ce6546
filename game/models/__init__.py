"""Other people's models: a file in, a small stored Model out, and that fitted to the skeleton."""
