package load

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// process is a process's id. Its readings come from Linux's /proc, and are zero elsewhere.
type process int

// clockTick is the unit of times in /proc, whatever the kernel's own rate.
const clockTick = 10 * time.Millisecond

// cpu returns the time used so far, in user and kernel mode.
func (p process) cpu() time.Duration {
	stat := p.read("stat")
	// The program's name, in parentheses, may hold anything.
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	const user, kernel = 11, 12
	if len(fields) <= kernel {
		return 0
	}
	inUser, _ := strconv.Atoi(fields[user])
	inKernel, _ := strconv.Atoi(fields[kernel])
	return time.Duration(inUser+inKernel) * clockTick
}

// memory returns the resident bytes that no file backs, which leaves out the database and the program.
func (p process) memory() int64 {
	_, rest, _ := strings.Cut(p.read("status"), "RssAnon:")
	var kibibytes int64
	_, _ = fmt.Sscan(rest, &kibibytes) // Without a number it stays zero.
	return kibibytes << 10
}

func (p process) read(name string) string {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p, name))
	return string(data)
}
