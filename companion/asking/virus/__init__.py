"""Questions about After the Virus."""
