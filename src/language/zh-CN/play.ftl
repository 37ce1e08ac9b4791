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
