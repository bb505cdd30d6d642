package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// nativeStart is a rule, a level and a colour as people type them, and the heading of the game that they mean.
type nativeStart struct{ words, heading string }

func nativeStarts() (starts []nativeStart) {
	spellings := func(lines ...string) (all [][2]string) {
		for _, line := range lines {
			meaning, words, _ := strings.Cut(line, ": ")
			for word := range strings.SplitSeq(words, ", ") {
				all = append(all, [2]string{word, meaning})
			}
		}
		return all
	}
	rules := spellings(
		"Freestyle: 자유룰, 禁手なし, 无禁手, tự do, свободные",
		"Standard: 표준룰, 고모쿠룰, 標準, 标准, tiêu chuẩn, гомоку",
		"Renju: 렌주룰, 連珠, 禁手あり, 连珠, 有禁手, renju, рэндзю, рендзю",
		"Caro: 카로, カロ, caro, chặn 2 đầu, каро")
	colors := spellings(
		"⚫ NAME · ⚪ AI (%s): 흑, 흑돌, 黒, 先手, 黑, 执黑, đen, X, чёрные, черные",
		"⚫ AI (%s) · ⚪ NAME: 백, 백돌, 白, 後手, 执白, trắng, O, белые")
	levels := spellings(
		"easy: 초급, 쉬움, 初級, 简单, dễ, лёгкий, level 1", "level2: level2", "level3: Level 3",
		"medium: 중급, 보통, 中級, 中等, vừa, средний, level4", "level5: level:5", "level6: difficulty 6",
		"hard: 고급, 어려움, 上級, 困难, khó, сложный", "level8: LEVEL8", "level9: level 9",
		"master: 마스터, 名人, 大师, cao thủ, мастер, level 10")
	for i, level := range levels { // which are the most
		rule, color := rules[i%len(rules)], colors[i%len(colors)]
		words := []string{rule[0], level[0], color[0], rule[0], level[0]}[i%3:][:3]
		starts = append(starts, nativeStart{strings.Join(words, " "), fmt.Sprintf(color[1], level[1]) + " · " + rule[1]})
	}
	return starts
}

func TestTelegramReadsNativeWords(t *testing.T) {
	w := onTelegram(t)
	for _, start := range nativeStarts() {
		user := w.telegram.NewUser("NAME")
		if board := w.ask(user, user.Private, "/start "+start.words); !board.Says(start.heading) {
			t.Errorf("%s: got %v", start.words, board)
		}
	}
}

func TestTheTerminalReadsNativeWords(t *testing.T) {
	s := newTerminalStage(t)
	for i, start := range nativeStarts() {
		s.command(first, "start", start.words)
		s.sees(first, strings.Replace(start.heading, "NAME", "Player 1", 1)+fmt.Sprint(" · Game ", i+2))
	}
}
