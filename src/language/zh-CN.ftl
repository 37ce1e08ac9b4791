### What the window says, in Simplified Chinese. The translation is model-written.

language-name = 简体中文

## Words that several screens use

common-back = 返回
common-too-long = 最多只能输入 { $most } 个字符
common-clipboard-empty = 剪贴板里没有文字
common-clipboard-unavailable = 无法访问剪贴板
common-on = 开
common-off = 关

counter-score = 得分
counter-level = 等级
counter-lines = 行数
counter-time = 时间
counter-pieces = 块数

figure-level = 等级
figure-lines_left = 剩余行数
figure-time_left = 剩余时间
figure-pieces_per_second = 每秒块数
figure-keys_per_piece = 每块按键
figure-finesse = 非极简操作
figure-attack_per_minute = 每分攻击
figure-combo = 连击
figure-back_to_back = B2B
figure-quad_rate = 消四率
figure-drought = 长条间隔
figure-burn = 烧行
figure-piece_counts = 方块统计
figure-sections = 分段用时

## Keys and what they are bound to

action-left = 左移
action-right = 右移
action-soft_drop = 软降
action-hard_drop = 硬降
action-sonic_drop = 瞬降
action-cw = 顺时针旋转
action-ccw = 逆时针旋转
action-180 = 180° 旋转
action-hold = 暂存
action-extra1 = 功能键 1
action-extra2 = 功能键 2
action-pause = 暂停
action-retry = 重来

key-left = ←
key-right = →
key-up = ↑
key-down = ↓
key-space = 空格
key-comma = 逗号
key-period = 句号
key-apostrophe = 单引号
key-backquote = 反引号
key-left-of-pair = 左 { $key }
key-right-of-pair = 右 { $key }

## The board

board-hold = 暂存
board-next = 下一块
board-attack = 攻击
board-fixed-handling = 手感固定

clear-lines = { $count ->
    [1] 消一
    [2] 消二
    [3] 消三
    [4] 消四
   *[other] 消 { $count } 行
}
callout-cells = 消 { $count } 格
callout-spin = { $piece } 旋
callout-mini-spin = 迷你 { $piece } 旋
callout-combo = { $count } 连击
callout-chain = { $count } 连锁
callout-level = 等级 { $level }
callout-attack = 攻击 { $rows }
# Each word goes on a line of its own.
callout-perfect = 全消

loss-block_out = 下一块已无处出现
loss-lock_out = 方块锁定在场地上方
loss-push_out = 地形被顶出场地
loss-overlap = 方块锁定在地形之中
loss-empty_queue = 方块已用完

## What a key does, in the line of hints at the foot of a screen

hint-back = 返回
hint-cancel = 取消
hint-change = 更改
hint-choose = 选择
hint-watch = 观看

## Play

play-paused = 已暂停
play-resume = 继续
play-menu = 主菜单
play-watch = 观看回放
play-workbench-keys = 解释、逐帧、保存

play-ahead = 领先纪录
play-behind = 落后纪录

play-too-slow = 本局运行太慢，跟不上实时速度，不计入纪录
play-button-disabled = 本规则中没有“{ $action }”
play-handling-next-try = 新的手感从下一局起生效
play-reloading = 正在重新载入：{ $percent }%
play-saved = 已保存 { $name }
play-broken-rules = 规则无法载入
play-hint-save = 保存
play-hint-mended = 修正后的文件即可继续
play-hint-menu = 主菜单
play-hint-next-frame = 下一帧
play-hint-resume = 继续
play-hint-pause = 暂停并查看按键

## The title bar

state-ready = 准备
state-playing = 游戏中
state-replaying = 播放中
state-paused = 已暂停
state-ended = 已结束
state-you-win = 胜利
state-won = 已完成
state-time-up = 时间到
state-lost = 游戏结束
state-error = 脚本出错
state-reloading = 正在重新载入
state-paused-reloading = 已暂停，正在重新载入
state-broken-rules = 规则有误
state-too-slow = 运行太慢
state-lines = 行数 { $count }
state-round = 第 { $number } 局
state-frame = 第 { $frame } 帧

## Goals

goal-lines = { $count } 行
goal-pieces = { $count } 块
goal-minutes = { $count } 分钟
goal-seconds = { $count } 秒
goal-level = 等级 { $level }
goal-score = { $points } 分
goal-either = { $first }或{ $second }

## Results

results-won = 胜利
results-time-up = 时间到
results-lost = 游戏结束
results-error = 脚本出错
results-goal-reached = ★  达成目标  ★
results-no-result = 本局没有成绩
results-no-rank = 本局不参与排名
results-not-saved = 成绩未能保存
results-no-record = 本局不计入纪录
results-nothing-cleared = 本局没有任何消除
results-first-record = ★  第一个纪录
results-new-record = ★  新纪录，超过了 { $best }
results-place = 第 { $place } 名  ·  最佳 { $best }
results-best = 目前最佳 { $best }
results-reach-the-goal = 达成目标才能留下纪录
results-value-in-time = { $value }（{ $time }）
results-clears = 消除与旋转
results-no-clears = 无
results-cell-clears = 成组消除
results-chains = 连锁
results-perfect = 全消
results-spin = { $count ->
    [0] 旋转未消行
   *[other] 旋转消 { $count } 行
}
results-mini-spin = { $count ->
    [0] 迷你未消行
   *[other] 迷你消 { $count } 行
}
results-figures = 数据
results-longest-combo = 最大连击
results-pace = 速度（每秒块数）

## Menu

menu-title = 菜单
menu-title-game = 菜单 - { $game }
menu-title-unavailable = 菜单 - 无法开始

menu-records = 纪录
menu-replays = 回放
menu-settings = 设置
menu-network = 联机
menu-quit = 退出

menu-games = 规则
menu-modes = 模式
menu-ungrouped = 自定义
menu-no-mode = 标准
menu-broken = 有错误

menu-play = ▶  开始
menu-practice = 练习
menu-help-practice = 在这套规则下自由摆放、撤销和重试。
menu-best = 个人最佳  ·  { $figure }
menu-no-best = 这组选项还没有纪录

menu-fact-previews = { $count } 个预览
menu-fact-hold = 可暂存
menu-fact-handling = 固定手感

menu-hint-choose = 选择
menu-hint-change = 切换
menu-hint-adjust = 调整，或直接输入
menu-hint-reset = 恢复默认
menu-hint-next = 下一栏
menu-hint-play = 开始
menu-hint-practice = 练习
menu-hint-open = 打开
menu-hint-details = 详情

menu-option-opponent = 对手
menu-help-opponent = 最多七个机器人，或同机的第二位玩家。
menu-bots = { $count ->
    [0] 玩家 2
   *[other] { $count } 个机器人
}
menu-option-bot_level = 机器人等级
menu-help-bot_level = 1 最弱，10 最强。
menu-option-wins = 获胜局数
menu-help-wins = 先赢下这么多局的一方获胜。
menu-option-start_level = 起始等级
menu-help-start_level = 等级越高速度越快，各等级分别记录成绩。
menu-option-fixed_level = 固定等级
menu-help-fixed_level = 始终保持起始等级，不会加速。
menu-option-endless = 无尽
menu-help-endless = 不设目标，一直玩下去。
menu-option-goal_lines = 目标行数
menu-help-goal_lines = 消除这么多行即完成。
menu-option-goal_time = 时间限制
menu-help-goal_time = 一局的时长，可输入 90s（秒）或 3min（分钟）。
menu-option-goal_score = 目标分数
menu-help-goal_score = 达到这个分数即完成。
menu-option-goal_pieces = 目标块数
menu-help-goal_pieces = 放下这么多块即完成。
menu-option-rotation = 旋转系统
menu-help-rotation = 方块的旋转和踢墙方式，输入首字母可快速跳转。
menu-own-rotation = 规则自带
menu-help-with-range = { $help }范围：{ $min } 至 { $max }。
menu-button = { $key }（{ $action }）

menu-too-little = “{ $label }”不能小于 { $min }。
menu-too-much = “{ $label }”不能大于 { $max }。
menu-not-a-number = “{ $label }”须为整数。
menu-not-a-time = “{ $label }”须为时长，如 90s（秒）或 2min（分钟）。
menu-error-refused = 无法开始：{ $reason }。
menu-error-in-file = { $file } 的第 { $line } 行有错误。
menu-error-settings = 这套规则无法在当前选项下运行。
menu-error-unreadable = 无法载入这套规则。

## Practice

practice-name = 练习
practice-title = 练习 - 第 { $step } 步 - { $cells } 格 - { $lines } 行 - { $name }

practice-tool-undo = 撤销
practice-tool-redo = 重做
practice-tool-retry = 重试此局面
practice-tool-new-game = 新的一局
practice-tool-gravity = 重力：关
practice-on-gravity = 重力：开
practice-tool-hint = 提示：关
practice-on-hint = 提示：开
practice-tool-queue = 设置序列
practice-tool-hold = 设置暂存块
practice-tool-clear = 清空场地
practice-tool-paste = 粘贴 fumen
practice-tool-copy = 复制为 fumen
practice-tool-save = 保存为场景
practice-tool-previous-page = ←
practice-tool-next-page = →
practice-tool-next-cell = 下一种颜色
practice-tool-leave = 返回

practice-mouse = 左键绘制，右键擦除，用游戏按键操作方块
practice-waiting = 已暂停：按任意游戏按键继续
practice-won = 已完成。按 { $undo } 撤销，按 { $retry } 重试
practice-lost = { $reason }。按 { $undo } 撤销，按 { $retry } 重试
practice-failed = 脚本出错。按 { $undo } 撤销
practice-hint-hold = 提示：先暂存
practice-hint-thinking = 机器人思考中…
practice-hint-none = 机器人找不到可行的落点
practice-no-hold = 此规则没有暂存
practice-leave-again = 局面尚未保存。再选一次“返回”（{ $key }）即可离开
practice-saved = 已将 { $file } 保存到工作目录
practice-not-saved = 未能保存：{ $cause }

practice-prompt-set = 确定
practice-prompt-cancel = 取消
practice-prompt-queue-help = 第一块立即上场；用完之后，按规则重新出块。
practice-prompt-hold-help = 输入一个方块；留空则清除暂存。
practice-prompt-quiz-help = 在最前面写 [{ $piece }] 可同时设置暂存块。
practice-prompt-cells-help = 方块可以指定每一格的颜色，例如 { $example }
practice-prompt-pieces = 可用方块：{ $pieces }
practice-prompt-unknown = “{ $piece }”不是此规则可用的方块
practice-prompt-cells = “{ $piece }:”后面要写 { $count } 格，可选：{ $cells }
practice-prompt-brackets = 括号要写在最前面，每对括号里只能有一块：[暂存](当前)
practice-prompt-one-piece = 只能暂存一块

practice-page = 第 { $page } / { $pages } 页
practice-pasted = 已粘贴 fumen，共 { $pages } 页
practice-copied = 已复制为 fumen，序列写在题目里
practice-copied-grey = 已复制为 fumen，它不支持的颜色变成了灰色
practice-copied-board = 已复制为 fumen，不含序列：它只支持四格方块
practice-copied-grey-board = 已复制为 fumen，不含序列；它不支持的颜色变成了灰色
practice-fumen-none = 剪贴板里没有 fumen。它应以 v115@ 开头
practice-fumen-other-link = 此链接不含 fumen。请打开链接，复制以 v115@ 开头的文字
practice-fumen-old = 此 fumen 版本过旧。请用编辑器打开后重新复制
practice-fumen-corrupt = 此 fumen 已损坏或不完整。请重新完整复制
practice-fumen-too-long = 剪贴板里的文字太长，不是 fumen
practice-fumen-too-many-pages = 此 fumen 超过了 { $most } 页
practice-fumen-width = fumen 只能是 { $fumen } 列宽，而此场地有 { $width } 列
practice-fumen-height = fumen 最多 { $fumen } 行，而当前地形有 { $rows } 行
practice-fumen-too-tall = 这一页有 { $height } 行，而场地只有 { $rows } 行
practice-fumen-no-hold = 此规则没有暂存，已略去题目里的暂存块
practice-fumen-other-pieces = 此规则没有 fumen 里的方块，只摆出了地形

## The author's tools in play

practice-cannot-write = 无法在工作目录中写入 { $file }：{ $cause }
practice-overlay-heading = 第 { $frame } 帧，种子 { $seed }
practice-reloaded-same = 已重新载入：到第 { $frame } 帧为止没有不同
practice-reloaded-differs = 已重新载入：{ $what }从第 { $frame } 帧起不同
practice-difference-outcome = 胜负
practice-difference-piece = 当前方块
practice-difference-board = 地形
practice-difference-queue = 序列
practice-difference-hold = 暂存块
practice-difference-score = 得分
practice-difference-lines = 行数
practice-difference-level = 等级
practice-difference-events = 事件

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

## Replays

replays-title = 回放
replays-none = 无
replays-empty = 你玩的每一局都会被记录，并列在这里
replays-heading = { $listed } / { $total }，最新的在前
replays-all-games = 全部游戏
replays-type-to-search = 输入名称、成绩或日期来搜索
replays-search = 搜索：{ $text }
replays-hint-game = 按游戏筛选
replays-hint-search = 搜索
replays-hint-delete = 删除
replays-unreadable = 无法读取
replays-cut-off = 未录完
replays-seats = { $count } 人
replays-seats-and-best = { $count } 人  ·  { $name } 胜 { $wins } 局
replays-just-now = 刚刚
replays-minutes-ago = { $count } 分钟前
replays-hours-ago = { $count } 小时前
replays-days-ago = { $count } 天前
replays-delete-question = 删除此回放？
replays-delete-for-good = 删除后无法恢复。
replays-delete-record = 这是一项纪录的回放。纪录会保留，但无法再观看或用来比较差距。
replays-keep = 保留
replays-delete = 删除

viewer-title = 回放
viewer-hint-pause = 暂停
viewer-hint-play = 播放
viewer-hint-again = 重播
viewer-hint-seek = 跳转
viewer-hint-speed = 倍速
viewer-hint-step = 逐帧
viewer-hint-board = 换人
viewer-hint-take-over = 接管
viewer-take-over-waits = 跳转完成后接管；再按一次则从当前位置接管
viewer-take-over-match = 对战回放不能接管
viewer-take-over-ended = 此处游戏已结束；请后退一点再接管
viewer-taken-over = 按回放的规则和手感继续游戏，不计入纪录
viewer-too-slow = 本局运行太慢，将以最快的速度播放
viewer-differs = 从 { $time } 起，与当时记录的对局不一致

## Records

records-title = 纪录
records-empty = 完成一局游戏，你的最佳成绩就会保存在这里
records-unreadable = 纪录无法读取，文件保持原样
records-game = 游戏
records-best = 最佳{ $figure }
records-games = 共 { $count } 局
records-from-level = 从等级 { $level } 开始
records-changed-rules = 规则有改动
records-older-rules = { $name }（旧规则）
records-replay-gone = 此纪录的回放已不在回放文件夹中
records-hint-list = 切换列表

## A match

match-title = { $state } - 比分 { $wins } - { $rules }
match-player = 玩家
match-player-number = 玩家 { $number }
match-bot = 机器人 { $level }
match-outside-bot = 外部机器人
match-state-ready = 准备
match-state-playing = 对战中
match-state-paused = 已暂停
match-state-round-over = 本局结束
match-state-draw = 平局
match-state-script-error = 脚本出错
match-state-no-result = 没有结果
match-wins = { $name } 获胜
match-round = 第 { $round } 局  ·  先胜 { $wins } 局
match-draw = 平局
match-winner = 胜利
match-out = 出局
match-error = 出错
match-forfeited = 弃权
match-ready-question = 准备好了吗？
match-play = 开始
match-new = 新的对战
match-handling-next-match = 新的手感从下一场对战起生效
match-too-slow = 这场对战运行太慢，跟不上时间
match-after-rounds = 共 { $count } 局
match-by-forfeit = 对手弃权，{ $rounds }
match-column-wins = 胜局
match-column-versus = VS

## The page that hosts or joins

match-network = 联机对战
match-title-host = 联机 - 在 { $address } 开房
match-title-join = 联机 - 加入 { $address }
match-role = 我要
match-role-host = 创建房间
match-role-guest = 加入房间
match-name = 昵称
match-optional = 可不填
match-wins-needed = 获胜局数
match-listen = 监听地址
match-address = 地址
match-code = 口令
match-from-host = 请向房主索取
match-made-up = 自动生成
match-open-lobby = 创建
match-join = 加入
match-paste = 粘贴
match-note-host = 将使用菜单中选定的规则：{ $rules }。其他玩家不需要你的任何文件。
match-note-no-attack = 这套规则不会发送垃圾行。如有需要，请返回并选择对战类模式。
match-note-guest = 输入房主给你的地址和口令，或粘贴房主复制的内容。规则由房主提供。
match-note-network = 所有玩家须在同一局域网或虚拟专用网内。通信不加密。
match-no-game = 要创建房间，请先在菜单中选择一个游戏。
match-bad-code = 请输入一个简短的口令
match-bad-listen = 请输入本机地址和端口，例如 { $example }
match-bad-address = 请输入房主的地址，例如 192.168.1.20:7420
match-cannot-start = 未能成功：{ $cause }

## The lobby

match-lobby = 房间
match-title-lobby = 房间 - { $ready } - { $address }
match-connecting = 正在连接 { $address }…
match-ready-count = { $ready }/{ $needed } 人已准备
match-players = 玩家
match-pass-on = 告诉其他玩家
match-rules = 规则
match-first-to = 先胜 { $wins } 局
match-empty-seat = 空位
match-is-ready = 已准备
match-is-not-ready = 未准备
match-host = 房主
match-milliseconds = { $count } 毫秒
match-i-am-ready = 准备
match-take-back = 取消准备
match-copy = 复制地址和口令
match-copied = 已复制。其他玩家可在联机页面粘贴。

## A match across a network

match-title-network = { $state } - 比分 { $wins } - 行数 { $lines } - { $rules }
match-starting = 对战即将开始
match-held-up = 正在等待其他玩家
match-round-trip = 延迟 { $count } 毫秒
match-leave-question = 要退出对战吗？
match-leave-warning = 对战不会暂停。退出即为弃权。
match-leave-warning-host = 对战不会暂停。你退出后，所有人的对战都会结束。
match-leave = 退出
match-rematch = 再来一场（{ $ready }）
match-forfeit-left = { $name } 已退出，按弃权处理
match-forfeit-silent = { $name } 失去响应，按弃权处理
match-forfeit-slow = { $name } 跟不上进度，按弃权处理
match-forfeit-fast = { $name } 的时钟过快，按弃权处理
match-forfeit-junk = { $name } 违反了通信协议，按弃权处理

## Why such a match has no result

match-piece-limit = 机器人已达到方块数上限
match-abandoned = 房主已中止对战
match-foul-wrong-hash = { $name } 的盘面与校验值不符
match-foul-false-attack = { $name } 的盘面出现了无人发出的攻击
match-foul-missed-attack = { $name } 的盘面漏掉了应收的垃圾行
match-foul-wrong-end = { $name } 的操作记录与其游戏的结束位置不符
match-foul-flood = { $name } 的输入超过了上限
match-foul-disagreement = { $name } 的本局记录与房主的不一致

## Why a player is no longer with the host

match-unreachable = 无法连接房主：{ $cause }
match-wrong-code = 口令错误
match-other-version = 房主的版本是 { $theirs }，而你的版本是 { $ours }
match-cut = 与房主的连接已断开
match-host-silent = 房主没有响应
match-standstill = 房主的对战已停滞
match-host-junk = 房主违反了通信协议
match-cannot-play = 这场对战无法在本机进行
match-bye-left = 你已退出
match-bye-silent = 房主太久没有收到你的消息
match-bye-too_slow = 你的游戏跟不上其他玩家
match-bye-too_fast = 你的游戏快于房主的时钟
match-bye-junk = 房主无法识别你发送的内容
match-bye-flood = 你向房主发送的消息过多
match-bye-full = 房间已满
match-bye-busy = 对战正在进行，请在结束后重试
match-bye-bad_handling = 你的手感设置无法用于房主的规则
match-bye-host_left = 房主已离开
