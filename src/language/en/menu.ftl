## Menu
