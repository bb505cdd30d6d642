package e2e

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// soakProcess is what the soak has of the bot's present process.
type soakProcess struct {
	// questions and answers are the pipes of withVitals.
	questions, answers *os.File
	// life ends with the process, and so do the goroutines that attend it.
	life      context.Context
	endLife   context.CancelFunc
	attending sync.WaitGroup
	// site is where it serves the page, once it does.
	site string
	// troubled is set once the store has failed under it.
	troubled atomic.Bool
}

// launch starts the bot, and does not wait for it, so that a kill can fall on its start too.
func (s *soak) launch() {
	s.discord.SetIdentifyBudget(1000, time.Hour)
	theirQuestions, questions, questionsErr := os.Pipe()
	answers, theirAnswers, answersErr := os.Pipe()
	log, theirLog, logErr := os.Pipe()
	s.process = s.tg.command(s.tg.telegram.Token)
	s.process.Env = append(s.process.Env, withVitals+"=1")
	s.process.Stderr, s.process.ExtraFiles = theirLog, []*os.File{theirQuestions, theirAnswers}
	jumps, jumpsErr := s.process.StdinPipe()
	echoes, echoesErr := s.process.StdoutPipe()
	s.must(errors.Join(questionsErr, answersErr, logErr, jumpsErr, echoesErr, s.process.Start(), theirQuestions.Close(), theirAnswers.Close(), theirLog.Close()))
	s.questions, s.answers, s.jumps, s.echoes = questions, answers, jumps, bufio.NewReader(echoes)

	life, endLife := context.WithCancel(s.Context())
	s.life, s.endLife = life, endLife
	s.troubled.Store(false)
	s.attending.Go(func() { s.readLog(life, log) })
}

// readLog keeps every line but the errors that a failing store must cause. Any other fails the test.
func (s *soak) readLog(life context.Context, log io.ReadCloser) {
	defer log.Close()
	whileAlive := func(f func()) {
		s.later(func() {
			if life.Err() == nil {
				f()
			}
		})
	}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		line := lines.Text()
		if address := groups(pageListening, line)[0]; address != "" {
			whileAlive(func() { s.site = "http://" + address })
		} else if strings.Contains(line, "the clocks stand still") && strings.Contains(line, "platform=discord") {
			// Each platform notices by itself. Only Discord's games have clocks that so little time could run out.
			whileAlive(s.prolongTrouble)
		}
		if strings.Contains(line, "level=ERROR") && s.troubled.Load() && s.store.explains(line) {
			s.later(func() { s.done["errors of the store"]++ })
			continue
		}
		_, _ = s.log.write([]byte(line + "\n"))
	}
}

// halt kills the bot. No visitor outlives it, since another program may get its port.
func (s *soak) halt() {
	s.kill()
	s.endLife()
	s.attending.Wait()
	s.site = ""
	s.questions.Close()
	s.answers.Close()
}

// restart kills the bot, and starts it again after an outage.
func (s *soak) restart(outage time.Duration) {
	if s.halt(); s.process.ProcessState.Exited() {
		s.Fatalf("the bot ended by itself: %v", s.process.ProcessState)
	}
	if s.done["kills"]++; s.done["kills"]%50 == 0 {
		s.Logf("%d kills, %d moves, %v", s.done["kills"], s.moves, time.Since(s.began).Round(time.Second))
	}
	s.discord.CloseGateway(4009) // Otherwise the dead connections would count for a moment more.
	s.endMishap(s.store)         // The bot does not start without it.
	s.waiting = nil
	if outage > 0 {
		s.stayDown(outage)
	}
	s.launch()
}

func (s *soak) question(line string, answer ...any) {
	fmt.Fprintln(s.questions, line)
	_, err := fmt.Fscanln(s.answers, answer...)
	s.must(err)
}

// withVitals makes the program answer each line on descriptor 3 with one on descriptor 4.
// "limit N" keeps it from writing past a file's Nth byte, or with 0 lets it again. "draw" fills its cache
// of tiles. Any other asks for its vitals.
const withVitals = "GOMOKU_TEST_VITALS"

func init() {
	if os.Getenv(withVitals) == "" {
		return
	}
	go func() {
		answers := os.NewFile(4, "answers")
		for questions := bufio.NewScanner(os.NewFile(3, "questions")); questions.Scan(); {
			if size, ok := strings.CutPrefix(questions.Text(), "limit "); ok {
				limitFiles(uint64(numberOrZero(size)))
				fmt.Fprintln(answers)
			} else if questions.Text() == "draw" {
				drawManyTiles()
				fmt.Fprintln(answers)
			} else {
				v := ownVitals()
				fmt.Fprintln(answers, v.goroutines, v.heap)
			}
		}
	}()
}
