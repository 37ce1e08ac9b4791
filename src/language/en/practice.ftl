## Practice

practice-clipboard-empty = There is no text on the clipboard
practice-clipboard-unavailable = The clipboard cannot be reached
