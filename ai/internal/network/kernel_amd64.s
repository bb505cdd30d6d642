//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function's twin in kernel.go says what it does. Y15 holds zero.

#define VECTOR (2*const_Channels)

// SLOT turns a point into the offset of its vector in the grid.
#define SLOT(point) \
	MOVQ   point, AX              \
	SHRQ   $const_slotBits, AX    \
	ADDQ   AX, point              \
	IMUL3Q $VECTOR, point, point

// SWAP changes 16 channels of the point at R8 from the line at R9 to the one at R10.
#define SWAP(at, pooled) \
	VMOVDQU at(SI)(R8*1), Y4     \
	VPSUBW  at(DX)(R9*1), Y4, Y5 \
	VPADDW  at(DX)(R10*1), Y5, Y5 \
	VMOVDQU Y5, at(SI)(R8*1)     \
	VPMAXSW Y15, Y4, Y4          \
	VPMAXSW Y15, Y5, Y5          \
	VPSUBW  Y4, Y5, Y5           \
	VPADDW  Y5, pooled, pooled

// func updateAVX2(pooled *vector, points *grid, lines []vector, changes []change)
TEXT ·updateAVX2(SB), NOSPLIT, $0-64
	MOVQ  pooled+0(FP), DI
	MOVQ  points+8(FP), SI
	MOVQ  lines_base+16(FP), DX
	MOVQ  $(const_Channels/32), R11
	VPXOR Y15, Y15, Y15

channels:
	MOVQ    changes_base+40(FP), BX
	MOVQ    changes_len+48(FP), CX
	TESTQ   CX, CX
	JZ      done
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1

change:
	MOVWQZX change_point(BX), R8
	MOVWQZX change_from(BX), R9
	MOVWQZX change_to(BX), R10
	SLOT(R8)
	IMUL3Q  $VECTOR, R9, R9
	IMUL3Q  $VECTOR, R10, R10
	SWAP(0, Y0)
	SWAP(32, Y1)
	ADDQ    $change__size, BX
	DECQ    CX
	JNZ     change

	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	ADDQ    $64, DX
	DECQ    R11
	JNZ     channels

done:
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

// func rateAVX2(worth []int32, points *grid, moves []board.Pos, wanted *vector)
TEXT ·rateAVX2(SB), NOSPLIT, $0-64
	MOVQ  worth_base+0(FP), DI
	MOVQ  points+24(FP), SI
	MOVQ  moves_base+32(FP), BX
	MOVQ  moves_len+40(FP), CX
	MOVQ  wanted+56(FP), DX
	VPXOR Y15, Y15, Y15
	TESTQ CX, CX
	JZ    done

move:
	MOVWQZX (BX), R8
	SLOT(R8)
	ADDQ    SI, R8
	VPXOR   Y0, Y0, Y0
	XORQ    AX, AX

channels:
	VPMAXSW  (R8)(AX*1), Y15, Y1
	VPMAXSW  32(R8)(AX*1), Y15, Y2
	VPMADDWD (DX)(AX*1), Y1, Y1
	VPMADDWD 32(DX)(AX*1), Y2, Y2
	VPADDD   Y1, Y0, Y0
	VPADDD   Y2, Y0, Y0
	ADDQ     $64, AX
	CMPQ     AX, $VECTOR
	JNE      channels

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPADDD       X1, X0, X0
	VPSRAD       $const_worthBits, X0, X0
	VMOVD        X0, (DI)
	ADDQ         $2, BX
	ADDQ         $4, DI
	DECQ         CX
	JNZ          move

done:
	VZEROUPPER
	RET
