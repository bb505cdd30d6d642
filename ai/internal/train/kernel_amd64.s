//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each function's twin in kernel.go says what it does. No slice may be empty.

#define VECTOR (4*const_channels)

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), DI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

sixteen:
	VMOVUPS     -32(SI)(CX*4), Y2
	VMOVUPS     -64(SI)(CX*4), Y3
	VFMADD231PS -32(DI)(CX*4), Y2, Y0
	VFMADD231PS -64(DI)(CX*4), Y3, Y1
	SUBQ        $16, CX
	JG          sixteen

	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// func addScaledAVX2(to, from []float32, scale float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         from_base+24(FP), SI
	MOVQ         from_len+32(FP), CX
	VBROADCASTSS scale+48(FP), Y0

sixteen:
	VMOVUPS     -32(DI)(CX*4), Y1
	VMOVUPS     -64(DI)(CX*4), Y2
	VFMADD231PS -32(SI)(CX*4), Y0, Y1
	VFMADD231PS -64(SI)(CX*4), Y0, Y2
	VMOVUPS     Y1, -32(DI)(CX*4)
	VMOVUPS     Y2, -64(DI)(CX*4)
	SUBQ        $16, CX
	JG          sixteen

	VZEROUPPER
	RET

// EACH does a step for every eight channels of a vector.
#define EACH(step) \
	step(0)  \
	step(32) \
	step(64) \
	step(96)

#define KEEP(at) \
	VCMPPS  $1, at(DX), Y15, Y0 \ // 0 < gate
	VANDPS  at(SI), Y0, Y0      \
	VMOVUPS Y0, at(DI)

// func keepWhereAVX2(to, from, gate *vector)
TEXT ·keepWhereAVX2(SB), NOSPLIT, $0-24
	MOVQ   to+0(FP), DI
	MOVQ   from+8(FP), SI
	MOVQ   gate+16(FP), DX
	VXORPS Y15, Y15, Y15
	EACH(KEEP)
	VZEROUPPER
	RET

// FIND turns a field of the point at BX into the address of a vector in a table.
#define FIND(at, table, address) \
	MOVWQZX at(BX), address           \
	IMUL3Q  $VECTOR, address, address \
	ADDQ    table, address

// FIND_ALL finds the point's lines in the table at DX, and its tile in that at SI.
#define FIND_ALL \
	FIND(0, DX, R8)  \
	FIND(2, DX, R9)  \
	FIND(4, DX, R10) \
	FIND(6, DX, R11) \
	FIND(point_tile, SI, AX)

#define GATHER(at) \
	VMOVUPS at(R8), Y0      \
	VADDPS  at(R9), Y0, Y0  \
	VADDPS  at(R10), Y0, Y0 \
	VADDPS  at(R11), Y0, Y0 \
	VSUBPS  Y14, Y0, Y0     \
	VMAXPS  Y15, Y0, Y0     \
	VMOVUPS Y0, at(DI)      \
	VADDPS  at(AX), Y0, Y0  \
	VMOVUPS Y0, at(AX)

// func gatherAVX2(tiles, outputs, lines []vector, points []point, threshold float32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-100
	MOVQ         tiles_base+0(FP), SI
	MOVQ         outputs_base+24(FP), DI
	MOVQ         lines_base+48(FP), DX
	MOVQ         points_base+72(FP), BX
	MOVQ         points_len+80(FP), CX
	VBROADCASTSS threshold+96(FP), Y14
	VXORPS       Y15, Y15, Y15

point:
	FIND_ALL
	EACH(GATHER)
	ADDQ $VECTOR, DI
	ADDQ $point__size, BX
	DECQ CX
	JNZ  point
	VZEROUPPER
	RET

#define ADD_TO(at, line) \
	VADDPS  at(line), Y0, Y1 \
	VMOVUPS Y1, at(line)

#define SCATTER(at) \
	VMOVUPS     at(AX), Y0          \
	VFMADD231PS at(R12), Y14, Y0    \
	VCMPPS      $1, at(DI), Y15, Y1 \ // 0 < output
	VANDPS      Y1, Y0, Y0          \
	ADD_TO(at, R8)                  \
	ADD_TO(at, R9)                  \
	ADD_TO(at, R10)                 \
	ADD_TO(at, R11)

// func scatterAVX2(lines []vector, points []point, outputs, tiles []vector, own *vector, scales []float32)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-128
	MOVQ   lines_base+0(FP), DX
	MOVQ   points_base+24(FP), BX
	MOVQ   points_len+32(FP), CX
	MOVQ   outputs_base+48(FP), DI
	MOVQ   tiles_base+72(FP), SI
	MOVQ   own+96(FP), R12
	MOVQ   scales_base+104(FP), R13
	VXORPS Y15, Y15, Y15

point:
	FIND_ALL
	VBROADCASTSS (R13), Y14
	EACH(SCATTER)
	ADDQ         $VECTOR, DI
	ADDQ         $point__size, BX
	ADDQ         $4, R13
	DECQ         CX
	JNZ          point
	VZEROUPPER
	RET
