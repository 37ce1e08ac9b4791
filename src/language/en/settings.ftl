## Settings

settings-title = Settings
