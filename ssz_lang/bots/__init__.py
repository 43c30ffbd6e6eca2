"""Players for headless games. None knows any scenario, enemy or item, and none sees future dice."""
