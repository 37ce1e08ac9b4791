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
match-too-slow = 这场对战运行太慢，跟不上时间
match-after-rounds = 共 { $count } 局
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
