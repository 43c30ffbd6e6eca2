"""The workbench: one page, and one service in Python that answers it, on this computer or in a browser."""
