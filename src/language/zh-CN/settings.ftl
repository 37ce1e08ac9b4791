## Settings

settings-title = 设置

settings-keys = 按键
settings-handling = 手感
settings-looks-and-sound = 画面与声音
settings-figures = 实时数据
settings-figures-heading = 显示在场地旁
settings-title-press = 为{ $action }按一个键
settings-title-trying = 正在试手感

settings-hint-bind = 添加或移除按键
settings-hint-clear = 清空
settings-hint-reset = 恢复默认
settings-hint-try = 试一试
settings-hint-stop = 返回设置
settings-hint-set = 确定
settings-hint-next = 下一页

settings-keys-help = 每个操作都可以绑定多个按键。
settings-no-key = 无
settings-restore-keys = 恢复默认按键
settings-restore-keys-help = 把所有操作恢复为最初的按键。
settings-whose = 设置对象
settings-whose-help = 多人共用键盘对战时，每人都有自己的按键和手感。
settings-one-player = 单人
settings-player = 玩家 { $number }
settings-key-of-other = { $key } 也是玩家 { $number } 的按键。
settings-key-does-both = { $key } 同时绑定了“{ $action }”，两个操作都会执行。
settings-prompt = 请为此操作按一个键
settings-prompt-help = 按已列出的键会将其移除。按 Esc 取消。
settings-prompt-help-click = 按已列出的键会将其移除。点击鼠标取消。

settings-milliseconds = { $count } 毫秒
settings-frames = 合 { $count } 帧。可直接输入毫秒数，或输入帧数，如 7f。
settings-from-rules = { $value }（规则）
settings-bad-value = 此项不能设为 { $typed }
settings-trying-help = 现在可以用你的按键在此场地上试玩。
settings-handling-is-fixed = 本规则的手感是固定的，你的设置用于其他规则。
settings-always = 总是显示
settings-never = 从不显示
settings-as-the-rules = 由规则决定
settings-system-language = 跟随系统

handling-instant = 瞬间
handling-latest = 后按优先
handling-recharge = 后按并重新蓄力
handling-cancel = 互相抵消
handling-right = 右移优先
handling-off = 关
handling-held = 按住时
handling-tapped = 点按即可

theme-midnight = 午夜
theme-paper = 纸张
theme-contrast = 高对比

setting-das = 自动移动延迟（DAS）
setting-arr = 自动移动间隔（ARR）
setting-das_cut = 自动移动打断（DCD）
setting-soft_drop = 软降倍率（SDF）
setting-opposite = 左右同时按下
setting-initial_rotation = 预旋转（IRS）
setting-initial_hold = 预暂存（IHS）
setting-drop_guard = 防误硬降
setting-spawn_guard = 防连续硬降
setting-drop_between_shifts = 横移时落入空隙
setting-theme = 主题
setting-reduced_motion = 减少动态效果
setting-volume = 音量
setting-mute = 静音
setting-ghost = 影子
setting-grid = 网格
# Both languages, so that whoever cannot read this one can find the row.
setting-language = 语言 / Language
setting-splits = 与纪录的差距

help-das = 从按下左移或右移，到开始自动移动的时间。
help-arr = 每次自动移动的间隔。设为 0 时方块直接到墙边。
help-das_cut = 方块出现或旋转后，自动移动暂停多久。
help-soft_drop = 软降比自然下落快多少倍。可输入数字，或用方向键调整。
help-opposite = 左右键同时按住时，方块往哪边移动。
help-initial_rotation = 两块之间按下的旋转是否作用于下一块。
help-initial_hold = 两块之间按下的暂存是否作用于下一块。
help-drop_guard = 方块自动锁定后，多久之内忽略硬降。
help-spawn_guard = 下一块出现后，多久之内忽略硬降。
help-drop_between_shifts = 极快的软降是否让横移中的方块落入第一个空隙。
help-theme = “高对比”适合色觉障碍者，并给每种方块加上图案。
help-reduced_motion = 没有闪光，除游戏本身外没有任何动画。
help-volume = 音效的大小。
help-mute = 关闭所有声音。
help-ghost = 在有影子的规则中，显示方块将落到的位置。
help-grid = 场地格子之间的线条。
help-language = 整个窗口所用的语言。
help-splits = 你比自己的最佳纪录领先或落后多少。
help-level = 在本来不显示等级的游戏中显示等级。
help-lines_left = 以行数为目标时，还需消除的行数。
help-time_left = 限时游戏中的倒计时。
help-pieces_per_second = PPS：每秒锁定的方块数。
help-keys_per_piece = KPP：每个方块的按键次数。
help-finesse = 移动和旋转次数多于最少所需的方块数。
help-attack_per_minute = APM：在有攻击的游戏中，每分钟的攻击行数。
help-combo = 连续消除的次数，第一次不计。
help-back_to_back = 连续高难度消除的次数，第一次不计。
help-quad_rate = 一次消四行及以上的行数，占总行数的比例。
help-drought = 距上一根长条已过去的方块数。
help-burn = 上一次消四之后消除的行数。
help-piece_counts = 每种方块出现的次数。
help-sections = 每一段的用时：十行一段，或由规则决定。
