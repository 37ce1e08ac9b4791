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
practice-clipboard-empty = 剪贴板里没有文字
practice-clipboard-unavailable = 无法访问剪贴板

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
