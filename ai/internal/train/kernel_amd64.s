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

// LINE finds a line of the point at BX in the table at DX.
#define LINE(at, line) \
	MOVWQZX at(BX), line        \
	IMUL3Q  $VECTOR, line, line \
	ADDQ    DX, line

// func gatherAVX2(sum *vector, outputs, lines []vector, points []point, threshold float32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-84
	MOVQ         sum+0(FP), SI
	MOVQ         outputs_base+8(FP), DI
	MOVQ         lines_base+32(FP), DX
	MOVQ         points_base+56(FP), BX
	MOVQ         points_len+64(FP), CX
	VBROADCASTSS threshold+80(FP), Y14
	VXORPS       Y15, Y15, Y15

point:
	LINE(0, R8)
	LINE(2, R9)
	LINE(4, R10)
	LINE(6, R11)
	XORQ AX, AX

eight:
	VMOVUPS (R8)(AX*1), Y0
	VADDPS  (R9)(AX*1), Y0, Y0
	VADDPS  (R10)(AX*1), Y0, Y0
	VADDPS  (R11)(AX*1), Y0, Y0
	VSUBPS  Y14, Y0, Y0
	VMAXPS  Y15, Y0, Y0
	VMOVUPS Y0, (DI)(AX*1)
	VADDPS  (SI)(AX*1), Y0, Y0
	VMOVUPS Y0, (SI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, $VECTOR
	JNE     eight

	ADDQ $VECTOR, DI
	ADDQ $8, BX
	DECQ CX
	JNZ  point
	VZEROUPPER
	RET

#define ADD_TO(line) \
	VADDPS  (line)(AX*1), Y0, Y1 \
	VMOVUPS Y1, (line)(AX*1)

// func scatterAVX2(lines []vector, points []point, outputs []vector, shared, own *vector, scales []float32)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-112
	MOVQ   lines_base+0(FP), DX
	MOVQ   points_base+24(FP), BX
	MOVQ   points_len+32(FP), CX
	MOVQ   outputs_base+48(FP), DI
	MOVQ   shared+72(FP), SI
	MOVQ   own+80(FP), R12
	MOVQ   scales_base+88(FP), R13
	VXORPS Y15, Y15, Y15

point:
	LINE(0, R8)
	LINE(2, R9)
	LINE(4, R10)
	LINE(6, R11)
	VBROADCASTSS (R13), Y14
	XORQ         AX, AX

eight:
	VMOVUPS     (SI)(AX*1), Y0
	VFMADD231PS (R12)(AX*1), Y14, Y0
	VCMPPS      $1, (DI)(AX*1), Y15, Y1 // 0 < output
	VANDPS      Y1, Y0, Y0
	ADD_TO(R8)
	ADD_TO(R9)
	ADD_TO(R10)
	ADD_TO(R11)
	ADDQ        $32, AX
	CMPQ        AX, $VECTOR
	JNE         eight

	ADDQ $VECTOR, DI
	ADDQ $8, BX
	ADDQ $4, R13
	DECQ CX
	JNZ  point
	VZEROUPPER
	RET
