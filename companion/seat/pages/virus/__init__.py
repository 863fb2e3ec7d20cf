"""The pages of After the Virus."""
