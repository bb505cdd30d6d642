//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function's twin in kernel.go says what it does. Y15 holds zero.

// A vector takes two registers.
#define VECTOR (2*const_Channels)
#define VECTOR_BITS 6

// SPOT turns the place in AX into the offsets of its point in R8 and of its tile in R11. The grid is at SI.
#define SPOT \
	ANDL    $-4, AX                                \
	MOVWLZX (grid_spots+spot_point)(SI)(AX*1), R8  \
	MOVWLZX (grid_spots+spot_tile)(SI)(AX*1), R11  \
	SHLL    $VECTOR_BITS, R8                       \
	SHLL    $VECTOR_BITS, R11

// SWAP puts 16 channels of the point in Y4, and in Y5 with the line at R9 replaced by that at R10.
#define SWAP(at) \
	VMOVDQU at(SI)(R8*1), Y4     \
	VPSUBW  at(DX)(R9*1), Y4, Y5 \
	VPADDW  at(DX)(R10*1), Y5, Y5

#define LEAVE_OUT(at) \
	VPMAXSW at(SI)(R8*1), Y15, Y4 \
	VMOVDQU at(DI)(R11*1), Y5     \
	VPSUBW  Y4, Y5, Y5            \
	VMOVDQU Y5, at(DI)(R11*1)

#define RETILE(at) \
	SWAP(at)                      \
	VPMAXSW Y15, Y4, Y4           \
	VPMAXSW Y15, Y5, Y5           \
	VPSUBW  Y4, Y5, Y5            \
	VPADDW  at(DI)(R11*1), Y5, Y5 \
	VMOVDQU Y5, at(DI)(R11*1)

// func advanceAVX2(next *step, points *grid, t *Tables, changes []board.Change)
TEXT ·advanceAVX2(SB), NOSPLIT, $0-48
	MOVQ    next+0(FP), DI
	MOVQ    points+8(FP), SI
	MOVQ    t+16(FP), R12
	MOVQ    changes_base+24(FP), BX
	MOVQ    changes_len+32(FP), CX
	MOVQ    Tables_lines(R12), DX
	LEAQ    step_changes(DI), R13
	VPXOR   Y15, Y15, Y15
	MOVWLZX const_placeAt(BX), AX
	SPOT
	LEAVE_OUT(0)
	LEAVE_OUT(32)
	DECQ    CX
	JZ      done

change:
	ADDQ    $const_changeSize, BX
	MOVWLZX const_placeAt(BX), AX
	MOVWLZX const_classAt(BX), R10
	MOVWLZX grid_kinds(SI)(AX*2), R9
	MOVWLZX (Tables_catalog+Catalog_kinds)(R12)(R10*2), R10
	MOVW    AX, change_place(R13)
	MOVW    R9, change_from(R13)
	MOVW    R10, change_to(R13)
	ADDQ    $change__size, R13
	SHLL    $VECTOR_BITS, R9
	SHLL    $VECTOR_BITS, R10
	SPOT
	RETILE(0)
	RETILE(32)
	DECQ    CX
	JNZ     change

done:
	VZEROUPPER
	RET

// REPLACE does the CX changes at BX, each from the line in one of its fields to that in another.
#define REPLACE(was, now) \
	TESTQ   CX, CX                     \
	JZ      done                       \
change:                                \
	MOVWLZX change_place(BX), AX       \
	MOVWLZX was(BX), R9                \
	MOVWLZX now(BX), R10               \
	MOVW    R10, grid_kinds(SI)(AX*2)  \
	SHLL    $VECTOR_BITS, R9           \
	SHLL    $VECTOR_BITS, R10          \
	SPOT                               \
	SWAP(0)                            \
	VMOVDQU Y5, (SI)(R8*1)             \
	SWAP(32)                           \
	VMOVDQU Y5, 32(SI)(R8*1)           \
	ADDQ    $change__size, BX          \
	DECQ    CX                         \
	JNZ     change                     \
done:                                  \
	VZEROUPPER

// func applyAVX2(points *grid, lines []vector, changes []change)
TEXT ·applyAVX2(SB), NOSPLIT, $0-56
	MOVQ points+0(FP), SI
	MOVQ lines_base+8(FP), DX
	MOVQ changes_base+32(FP), BX
	MOVQ changes_len+40(FP), CX
	REPLACE(change_from, change_to)
	RET

// func revertAVX2(points *grid, lines []vector, changes []change)
TEXT ·revertAVX2(SB), NOSPLIT, $0-56
	MOVQ points+0(FP), SI
	MOVQ lines_base+8(FP), DX
	MOVQ changes_base+32(FP), BX
	MOVQ changes_len+40(FP), CX
	REPLACE(change_to, change_from)
	RET

// COLUMN adds the tile at SI to points, and puts it and the tile a row further on in column.
#define COLUMN(at, points, column) \
	VMOVDQU at(SI), column         \
	VPADDW  column, points, points \
	VPADDW  at(SI)(DX*1), column, column

// REGION joins the next column to the last, and adds what they have above the crowd to regions.
#define REGION(at, points, last, crowd, regions) \
	COLUMN(at, points, Y8)              \
	VPADDW   Y8, last, Y9               \
	VMOVDQA  Y8, last                   \
	VPSUBUSW crowd, Y9, Y9              \
	VPSRLW   $const_overlapBits, Y9, Y9 \
	VPADDW   Y9, regions, regions

// func poolAVX2(inputs *[Inputs]int16, t *tiles, across int, crowd *vector)
TEXT ·poolAVX2(SB), NOSPLIT, $0-32
	MOVQ    inputs+0(FP), DI
	MOVQ    t+8(FP), SI
	MOVQ    across+16(FP), R8
	MOVQ    crowd+24(FP), AX
	VMOVDQU (AX), Y6
	VMOVDQU 32(AX), Y7
	IMUL3Q  $VECTOR, R8, DX
	LEAQ    -1(R8), BX
	VPXOR   Y0, Y0, Y0
	VPXOR   Y1, Y1, Y1
	VPXOR   Y2, Y2, Y2
	VPXOR   Y3, Y3, Y3

row:
	COLUMN(0, Y0, Y4)
	COLUMN(32, Y1, Y5)
	ADDQ $VECTOR, SI
	LEAQ -1(R8), CX

region:
	REGION(0, Y0, Y4, Y6, Y2)
	REGION(32, Y1, Y5, Y7, Y3)
	ADDQ $VECTOR, SI
	DECQ CX
	JNZ  region
	DECQ BX
	JNZ  row

lastRow:
	VPADDW (SI), Y0, Y0
	VPADDW 32(SI), Y1, Y1
	ADDQ   $VECTOR, SI
	DECQ   R8
	JNZ    lastRow

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET

// ADD_PAIR adds the two inputs in Y4 to eight outputs.
#define ADD_PAIR(at, sums) \
	VPMADDWD at(SI), Y4, Y5 \
	VPADDD   Y5, sums, sums

// FINISH stores 16 outputs. Packing interleaves the registers' halves, and VPERMQ undoes that.
#define FINISH(at, low, high) \
	VPSRAD    $const_weightBits, low, low   \
	VPSRAD    $const_weightBits, high, high \
	VPMOVSXWD at(BX), Y4                    \
	VPMOVSXWD (at+16)(BX), Y5               \
	VPADDD    Y4, low, low                  \
	VPADDD    Y5, high, high                \
	VPACKSSDW high, low, low                \
	VPERMQ    $0xD8, low, low               \
	VMOVDQU   low, at(DI)

// func multiplyAVX2(out, bias *layer, weights []block, in []int16)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-64
	MOVQ  out+0(FP), DI
	MOVQ  bias+8(FP), BX
	MOVQ  weights_base+16(FP), SI
	MOVQ  weights_len+24(FP), CX
	MOVQ  in_base+40(FP), DX
	VPXOR Y15, Y15, Y15
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

pair:
	VPBROADCASTD (DX), Y4
	VPMAXSW      Y15, Y4, Y4
	ADD_PAIR(0, Y0)
	ADD_PAIR(32, Y1)
	ADD_PAIR(64, Y2)
	ADD_PAIR(96, Y3)
	ADDQ         $4, DX
	ADDQ         $128, SI
	DECQ         CX
	JNZ          pair

	FINISH(0, Y0, Y1)
	FINISH(32, Y2, Y3)
	VZEROUPPER
	RET

// WEIGH adds 16 positive numbers times their weights to Y0.
#define WEIGH(numbers, weights) \
	VPMAXSW  numbers, Y15, Y1 \
	VPMADDWD weights, Y1, Y1  \
	VPADDD   Y1, Y0, Y0

// TOTAL adds up the eight sums in Y0.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1    \
	VPADDD       X1, X0, X0    \
	VPSHUFD      $0x4E, X0, X1 \
	VPADDD       X1, X0, X0    \
	VPSHUFD      $0xB1, X0, X1 \
	VPADDD       X1, X0, X0

// func weighAVX2(units, weights *[2]layer) int32
TEXT ·weighAVX2(SB), NOSPLIT, $0-20
	MOVQ  units+0(FP), SI
	MOVQ  weights+8(FP), DX
	VPXOR Y15, Y15, Y15
	VPXOR Y0, Y0, Y0
	WEIGH(0(SI), 0(DX))
	WEIGH(32(SI), 32(DX))
	WEIGH(64(SI), 64(DX))
	WEIGH(96(SI), 96(DX))
	TOTAL
	VMOVD X0, AX
	MOVL  AX, ret+16(FP)
	VZEROUPPER
	RET

// func rateAVX2(worth []int32, points *grid, moves []board.Pos, wanted *vector)
TEXT ·rateAVX2(SB), NOSPLIT, $0-64
	MOVQ    worth_base+0(FP), DI
	MOVQ    points+24(FP), SI
	MOVQ    moves_base+32(FP), BX
	MOVQ    moves_len+40(FP), CX
	MOVQ    wanted+56(FP), DX
	VMOVDQU (DX), Y2
	VMOVDQU 32(DX), Y3
	VPXOR   Y15, Y15, Y15
	TESTQ   CX, CX
	JZ      done

move:
	MOVWLZX (BX), AX
	MOVWLZX (grid_spots+spot_point)(SI)(AX*4), R8
	SHLL    $VECTOR_BITS, R8
	VPXOR   Y0, Y0, Y0
	WEIGH(0(SI)(R8*1), Y2)
	WEIGH(32(SI)(R8*1), Y3)
	TOTAL
	VPSRAD  $const_worthBits, X0, X0
	VMOVD   X0, (DI)
	ADDQ    $2, BX
	ADDQ    $4, DI
	DECQ    CX
	JNZ     move

done:
	VZEROUPPER
	RET
