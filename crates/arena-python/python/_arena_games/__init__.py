"""The extension module and the `arena` command, which starts without importing numpy."""
