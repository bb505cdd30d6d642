package gomocup

import "syscall"

// dieWithParent covers this program being killed, when nothing of its own can clean up.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
