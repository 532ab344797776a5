"""The screens of a class that is taught from one computer: the pupils', the teacher's and the projector's."""
