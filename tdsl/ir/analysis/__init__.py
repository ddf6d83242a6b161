"""Questions about the IR. Nothing here optimises."""
