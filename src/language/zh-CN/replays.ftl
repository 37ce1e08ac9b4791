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
