### What the window says, in Simplified Chinese. The translation is model-written.

language-name = 简体中文

## Words that several screens use

common-back = 返回
common-choose = 选择
common-change = 更改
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
