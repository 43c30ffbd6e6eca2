"""What a person who plays by hand is told and asked, whether in the terminal or in the workbench."""
