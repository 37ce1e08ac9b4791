## Practice

practice-clipboard-empty = 剪贴板里没有文字
practice-clipboard-unavailable = 无法访问剪贴板
