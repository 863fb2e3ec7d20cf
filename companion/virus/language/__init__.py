"""The move language: lines and questions in, moves out."""
