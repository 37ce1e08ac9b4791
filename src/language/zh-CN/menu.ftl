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
