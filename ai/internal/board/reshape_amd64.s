//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is reshapeGo, which says what it does, with a third of the instructions.
//
// DI is the board, SI its tables, DX the next change, R8 the stone's point, R9 the gain,
// R10 a line's cells, R11 its empty points, and Y0 what the counts gain, a byte each.

#define COUNTS (Board_frame+frame_counts)
#define CHANGED (Board_frame+frame_changed)

// LINE takes the line with the index in AX, in which the stone is at the offset in CX.
#define LINE(direction) \
	ANDL  $63, AX                                     \
	MOVQ  (Board_lines+direction*64*8)(DI)(AX*8), R10 \
	LEAL  (-4*const_margin)(CX)(CX*1), CX             \
	RORQ  CX, R10                                     \
	RORXQ $(2*const_margin), R10, R11                 \
	RORXQ $1, R11, AX                                 \
	ORQ   AX, R11                                     \
	ANDNQ Board_reach(DI), R11, R11

// LOCATE puts the first empty point in BX, and the class of its line in AX.
#define LOCATE(step) \
	TZCNTQ  R11, BX                            \
	SHRXQ   BX, R10, AX                        \
	RORXQ   $(2*const_margin+2), AX, CX        \
	ANDL    $1023, AX                          \
	ANDL    $1023, CX                          \
	MOVWLZX const_beforeAt(SI)(AX*2), AX       \
	MOVBLZX const_afterAt(SI)(CX*1), CX        \
	ADDL    CX, AX                             \
	SHRL    $1, BX                             \
	IMUL3Q  $(step), BX, BX                    \
	LEAQ    (-const_margin*(step))(R8)(BX*1), BX

// RECODE logs the point, and gives it its new codes, which it leaves in CX. Its old entry is in R12.
#define RECODE(direction) \
	LEAL    direction(BX*4), CX              \
	MOVW    CX, Change_Place(DX)             \
	MOVW    AX, Change_Class(DX)             \
	MOVL    Board_codes(DI)(BX*4), CX        \
	MOVL    CX, Change_codes(DX)             \
	MOVQ    Board_entries(DI)(BX*8), R12     \
	MOVQ    R12, Change_entry(DX)            \
	ADDQ    $Change__size, DX                \
	MOVBLZX const_shapesAt(SI)(AX*1), AX     \
	ANDL    $(0xFFFFFFFF-(0x70007<<(3*direction))-(0x10001000<<direction)), CX \
	ORL     (direction*256*4)(R13)(AX*4), CX \
	MOVL    CX, Board_codes(DI)(BX*4)

// RECOUNT gives the point its new entry and threats, and adds up what it gains.
#define RECOUNT \
	MOVWLZX CX, AX                                    \
	SHRL    $16, CX                                   \
	MOVQ    const_blackEntriesAt(SI)(AX*8), AX        \
	ADDQ    const_whiteEntriesAt(SI)(CX*8), AX        \
	MOVQ    AX, Board_entries(DI)(BX*8)               \
	MOVBLZX R12, CX                                   \
	SHLL    $5, CX                                    \
	VPSUBB  (R15)(CX*1), Y0, Y0                       \
	SHRQ    $32, R12                                  \
	SUBL    R12, R9                                   \
	RORXQ   $32, AX, R12                              \
	ADDL    R12, R9                                   \
	MOVBLZX AX, CX                                    \
	ANDL    $15, AX                                   \
	MOVB    AX, Board_threats(DI)(BX*1)               \
	RORXL   $4, CX, AX                                \
	MOVB    AX, (Board_threats+const_Cells)(DI)(BX*1) \
	SHLL    $5, CX                                    \
	VPADDB  (R15)(CX*1), Y0, Y0

#define RESHAPE(direction, step, point, done) \
	LINE(direction)   \
	JZ    done        \
point:                \
	LOCATE(step)      \
	RECODE(direction) \
	RECOUNT           \
	BLSRQ R11, R11    \
	JNZ   point       \
done:

// COLUMN_AND_ROW puts the stone's column in CX and its row in AX.
#define COLUMN_AND_ROW \
	MOVL R8, CX                \
	ANDL $(const_stride-1), CX \
	MOVL R8, AX                \
	SHRL $5, AX

// func reshapeAVX2(b *Board, p Pos) eval.Values
TEXT ·reshapeAVX2(SB), NOSPLIT, $0-20
	MOVQ    b+0(FP), DI
	MOVWQZX p+8(FP), R8
	MOVQ    Board_tables(DI), SI
	LEAQ    ·spreads(SB), R13
	LEAQ    ·tallies(SB), R15
	MOVWQZX CHANGED(DI), DX
	SHLQ    $4, DX
	LEAQ    Board_changes(DI)(DX*1), DX
	XORL    R9, R9
	VPXOR   Y0, Y0, Y0

	COLUMN_AND_ROW
	RESHAPE(0, 1, across, acrossDone)
	COLUMN_AND_ROW
	XCHGL AX, CX
	RESHAPE(1, const_stride, up, upDone)
	COLUMN_AND_ROW
	NEGL  AX
	ADDL  CX, AX
	RESHAPE(2, const_stride+1, rising, risingDone)
	COLUMN_AND_ROW
	ADDL  CX, AX
	RESHAPE(3, 1-const_stride, falling, fallingDone)

	LEAQ         Board_changes(DI), AX
	SUBQ         AX, DX
	SHRQ         $4, DX
	MOVW         DX, CHANGED(DI)
	VEXTRACTI128 $1, Y0, X1
	VPMOVSXBW    X0, Y0
	VPMOVSXBW    X1, Y1
	VPADDW       COUNTS(DI), Y0, Y0
	VPADDW       (COUNTS+32)(DI), Y1, Y1
	VMOVDQU      Y0, COUNTS(DI)
	VMOVDQU      Y1, (COUNTS+32)(DI)
	MOVL         R9, ret+16(FP)
	VZEROUPPER
	RET
