//go:build !unix

package e2e

func limitFiles(uint64) { panic("the soak runs only on Unix") }
