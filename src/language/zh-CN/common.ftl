### What the window says, in Simplified Chinese. The translation is model-written.

language-name = 简体中文

## Words that several screens use

common-back = 返回
common-too-long = 最多只能输入 { $most } 个字符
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
