"""Sheets, log lines, recaps and exports, shared by the shell and the interface."""
