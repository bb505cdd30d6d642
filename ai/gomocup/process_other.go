//go:build !unix

package gomocup

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killAll(process *os.Process) {
	_ = process.Kill() // it fails only if the process has ended
}
