//go:build unix

package gomocup

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the process a group of its own, which Ctrl-C does not reach and killAll does.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(process.SysProcAttr)
}

// killAll kills the group, since a peer is often a script around the real engine.
func killAll(process *os.Process) {
	// These fail only if there is nothing left to kill.
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL)
	_ = process.Kill()
}
