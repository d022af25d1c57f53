package handlers

func (s *Service) mountQuest() {}
