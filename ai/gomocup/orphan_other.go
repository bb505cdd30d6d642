//go:build unix && !linux

package gomocup

import "syscall"

// dieWithParent has no portable form. An orphan still sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
