"""The table as it stands: sheets, the board and rolls."""
